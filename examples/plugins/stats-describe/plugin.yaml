name: stats.describe
version: 1.0.0
api: 1
description: Gives the count, mean, median and standard deviation of a list of numbers.
annotations: { readOnlyHint: true }
input:
  type: object
  properties:
    numbers: { type: array, items: { type: number } }
    spread: { enum: [sample, population], default: sample }
  required: [numbers]
output:
  type: object
  properties:
    count: { type: integer }
    mean: { type: number }
    median: { type: number }
    deviation: { type: number }
  required: [count, mean, median, deviation]
errors:
  TOO_FEW_NUMBERS: { code: 1001 }
limits: { timeout: 10, memory_mb: 128 }
run: { command: [python3, main.py] }
