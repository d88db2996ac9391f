import { defineConfig } from "vite";
import { slimFonts } from "./plugins/fonts.ts";
import { words } from "./plugins/words.ts";

const SERVER = "http://127.0.0.1:8642";

export default defineConfig({
  plugins: [words(), slimFonts()],
  build: {
    outDir: "../../server/tirada_server/static",
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: {
      "/words": SERVER,
      "/ws": { target: SERVER, ws: true, rewriteWsOrigin: true },
    },
  },
});
