import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built page stand in any folder of any host.
  base: "./",
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
