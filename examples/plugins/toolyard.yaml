plugins:
  scan: [.]
  config:
    text.summarize: { language: en }
