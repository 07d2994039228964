export { type LoginOptions, type LogoutOptions, login, logout } from '@toolyard/mcp/login';
