// Makes a request through a proxy while it can open no file, and another once it can again.
import { closeSync, openSync } from 'node:fs';
import { fetchBytes } from '../dist/http.js';

const options = { environment: { HTTP_PROXY: process.argv[2] }, maxBytes: 10 };
const request = () =>
  fetchBytes(new URL('http://far.invalid'), options).then(
    ({ status }) => status,
    ({ code }) => code,
  );

const held = [];
try {
  for (;;) held.push(openSync(process.execPath));
} catch (error) {
  if (error.code !== 'EMFILE') throw error;
}
const first = await request();
for (const file of held) closeSync(file);
console.log(`${first}\n${await request()}`);
