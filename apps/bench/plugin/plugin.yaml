name: bench.echo
version: 1.0.0
description: Gives the text back.
input: { type: object, properties: { text: { type: string } }, required: [text] }
output: { type: object, properties: { text: { type: string } }, required: [text] }
run: { module: ./index.mjs }
