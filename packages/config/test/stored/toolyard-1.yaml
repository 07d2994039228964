version: 1
search_paths:
  - /opt/tools/bin
extensions:
  Build Notes:
    type: stdio
    cmd: notes-server
    args:
      - --root
      - ${env:NOTES_ROOT:-./notes}
    envs:
      RELEASE: "2.10"
  issues:
    type: streamable_http
    uri: https://issues.example.org/mcp
    headers:
      Authorization: Bearer ${ISSUES_TOKEN}
    timeout: 20
    env_keys:
      - ISSUES_TOKEN
    excluded_tools:
      - close_issue
    enabled: false
guards:
  malware: false
