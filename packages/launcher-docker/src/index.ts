export { type DockerLauncherOptions, dockerLauncher } from './docker-launcher.js';
