packages:
  - packages/*
  - apps/*

catalog:
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/sdk": ^1.32.3
  "@modelcontextprotocol/server": ^2.6.0
  ajv: ^8.17.1
  ajv-formats: ^3.0.1
  yaml: ^2.8.1
  zod: ^4.6.7

autoInstallPeers: false
verifyDepsBeforeRun: false

allowBuilds:
  esbuild: true
  cpu-features: false
  onnxruntime-node: false
  protobufjs: false
  sharp: false
  ssh2: false
