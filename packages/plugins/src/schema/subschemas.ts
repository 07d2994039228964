import { isJsonObject, type JsonObject } from '@toolyard/core';

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const mapOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
