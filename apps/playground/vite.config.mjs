import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/page',
  // The server puts the token in front of the first scripts' paths, and the rest load relative to them.
  base: './',
  logLevel: 'error',
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
  },
});
