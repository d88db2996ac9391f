declare module "virtual:words/*" {
  const words: import("./render").Dictionary;
  export default words;
}
