// A plain-http address has getRandomValues, but neither randomUUID nor crypto.subtle.

export function freshNonce(): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(16));
}

export function freshId(): string {
  return Array.from(freshNonce(), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
