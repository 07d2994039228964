# The command that the conformance suite runs for each scenario. It hands the scenario to the test
# and exits as that says, which costs far less than starting Node each time.
exec 3<>"/dev/tcp/127.0.0.1/$RELAY_PORT"
printf '%s %s\n' "$1" "${MCP_CONFORMANCE_CONTEXT:-null}" >&3
read -r status message <&3
echo "$message" >&2
exit "${status:-1}"
