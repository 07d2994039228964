/** The environment for a process that reaches a package registry, with the certificates that tests do without. */
export function registryEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, NODE_EXTRA_CA_CERTS: process.env.TOOLYARD_TEST_CA_CERTS };
}
