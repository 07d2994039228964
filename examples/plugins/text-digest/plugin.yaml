name: text.digest
version: 1.0.0
api: 1
description: Makes a Markdown list of several documents, with one sentence for each.
annotations: { readOnlyHint: true }
input:
  type: object
  properties:
    documents:
      type: array
      minItems: 1
      maxItems: 100
      items:
        type: object
        properties:
          title: { type: string }
          text: { type: string }
        required: [title, text]
  required: [documents]
output:
  type: object
  properties:
    digest: { type: string }
  required: [digest]
errors:
  NO_SENTENCES: { code: 1001 }
requires:
  services: [cache]
  plugins: { text.summarize: ^1.0.0 }
run: { module: ./index.mjs }
