export { type LoginOptions, type LogoutOptions, login, logout } from './login.js';
