name: text.summarize
version: 1.0.0
api: 1
description: Shortens a text to its first sentences.
not_for: Translation.
annotations: { readOnlyHint: true }
input:
  type: object
  properties:
    text: { type: string, description: The text to shorten. }
    sentences:
      { type: integer, minimum: 1, maximum: 20, default: 2, description: How many to keep. }
  required: [text]
output:
  type: object
  properties:
    summary: { type: string }
    kept: { type: integer }
    total: { type: integer }
  required: [summary, kept, total]
limits: { timeout: 30, memory_mb: 128, concurrency: 8 }
run: { module: ./index.mjs }
