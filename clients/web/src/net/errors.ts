import { RefusalReason, RefusalReasonSchema } from "#v1/refusal";

/** A call that the server refused, or that never reached it. */
export class CallError extends Error {
  constructor(
    message: string,
    /** Absent when no answer came. */
    readonly reason?: RefusalReason,
  ) {
    super(message);
  }

  /** The same call may well succeed in a moment. */
  get temporary(): boolean {
    return this.reason === undefined || TEMPORARY.includes(this.reason);
  }
}

const TEMPORARY = [RefusalReason.SERVER_STOPPING, RefusalReason.STORAGE, RefusalReason.TOO_SLOW];

export function unreachable(): CallError {
  return new CallError("The server does not answer. Check your Wi-Fi, and try again.");
}

export function refusalFrom(body: { message?: string; reason?: string }): CallError {
  const known = RefusalReasonSchema.values.find((value) => value.name === body.reason);
  const reason: RefusalReason = known?.number ?? RefusalReason.UNSPECIFIED;
  return new CallError(body.message ?? "The server refused this.", reason);
}

/** Anything else that was thrown is a bug, and is thrown on. */
export function asCallError(error: unknown): CallError {
  if (error instanceof CallError) return error;
  throw error;
}
