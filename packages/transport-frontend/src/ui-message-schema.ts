import { isJsonObject, LOG_LEVELS, type Tool } from '@toolyard/core';
import { z } from 'zod';
import type { UiMessage } from './messages.js';

/** Any object passes, because the manager repairs or sets aside each malformed tool alone. */
export const toolSchema = z.custom<Tool>(
  isJsonObject,
  'expected a tool, with name, description and inputSchema',
);

const client = z.string();
const id = z.number();

const notification = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('progress'),
    progress: z.number(),
    total: z.number().optional(),
    message: z.string().optional(),
  }),
  z.object({
    type: z.literal('log'),
    level: z.enum(LOG_LEVELS),
    message: z.string(),
    logger: z.string().optional(),
    data: z.unknown().optional(),
  }),
]);

/** A UI is outside the host's control, so all that it sends is parsed. */
export const uiMessageSchema: z.ZodType<UiMessage> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('hello'),
    client,
    extension: z.string().min(1),
    answers: z.array(z.string()),
    declares: z.array(toolSchema),
  }),
  z.object({ type: z.literal('bye'), client }),
  z.object({ type: z.literal('notify'), client, id, notification }),
  z.object({ type: z.literal('return'), client, id, value: z.unknown().optional() }),
  z.object({ type: z.literal('throw'), client, id, message: z.string() }),
]);
