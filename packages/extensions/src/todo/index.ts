export { todo } from './todo.js';
