import { defineConfig } from "vite";
import { offline } from "./build/offline.ts";
import { opening } from "./build/opening.ts";

export default defineConfig({
  // Relative addresses let the built page stand in any folder of any host.
  base: "./",
  plugins: [opening(), offline()],
  // The first board's pictures are much alike, and so come to little once compressed.
  build: { chunkSizeWarningLimit: 1000 },
  preview: { host: "127.0.0.1" },
});
