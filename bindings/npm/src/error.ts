import type { errorCodes } from './generated/results.js';

export type ErrorCode =
  (typeof errorCodes)[keyof typeof errorCodes] | 'destroyed' | 'notInitialised';

/** Why a call was refused. A refused call has changed nothing. */
export class ThrongError extends Error {
  override readonly name = 'ThrongError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Such as `Float32Array`, also for a value from another frame or `vm` context. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return 'length' in value ? `${tagOf(value)}(${String(value.length)})` : tagOf(value);
}

export function refuse(message: string): never {
  throw new ThrongError('invalidArgument', message);
}

export function refuseValue(name: string, wanted: string, value: unknown): never {
  refuse(`${name} must be ${wanted}, but is ${describe(value)}`);
}
