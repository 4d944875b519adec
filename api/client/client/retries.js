// This module holds the waits, the time limits and the retries.

import { hasStatus, Refusal } from "./refusal.js";

const TEMPORARY_STATUSES = [408, 429, 502, 503, 504];
const PATIENCE_MS = 30_000;

/**
 * @typedef {object} RetryOptions
 * @property {AbortSignal} [signal]
 * @property {number} [patience]
 * @property {(error: Error) => void} [onRetry]
 * @property {boolean} [ignoresKey] The route would act twice, so it is repeated only if it surely did nothing.
 * @property {() => AbortSignal} [getWakeSignal] The signal that this returns cuts the next wait short.
 */

/**
 * Calls `attempt` until it succeeds, fails for good, or patience runs out.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {RetryOptions} options
 * @returns {Promise<Result>}
 */
export async function keepTrying(attempt, { signal, patience = PATIENCE_MS, onRetry, ignoresKey, getWakeSignal }) {
  const deadline = Date.now() + patience;
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    const wakeSignal = getWakeSignal?.();
    try {
      return await attempt();
    } catch (error) {
      const wait = chooseWait(failures, error);
      const mayRepeat = ignoresKey ? hasStatus(error, [429, 503]) : isTemporary(error);
      if (signal?.aborted || !mayRepeat || Date.now() + wait > deadline) throw error;
      onRetry?.(/** @type {Error} */ (error));
      // A rate limit lasts for as long as the server said, whatever else happens.
      const isLimited = hasStatus(error, [429]);
      const interruptions = isLimited ? [signal] : [signal, wakeSignal];
      await pause(wait, interruptions);
    }
  }
}

/**
 * Says whether the same request could succeed later.
 * @param {unknown} error
 */
export function isTemporary(error) {
  return !(error instanceof Refusal) || hasStatus(error, TEMPORARY_STATUSES);
}

/**
 * Returns how many milliseconds to wait: longer after each failure, and at least as long as the server asked.
 * @param {number} failures
 * @param {unknown} error
 */
export function chooseWait(failures, error) {
  const longest = Math.min(200 * 2 ** failures, 5000);
  const wait = longest * (0.5 + Math.random() / 2);
  if (error instanceof Refusal) return Math.max(wait, error.retryAfter);
  return wait;
}

/**
 * Resolves after so long, or as soon as one of the signals aborts.
 * @param {number} milliseconds
 * @param {(AbortSignal | undefined)[]} signals
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signals) {
  if (signals.some((signal) => signal?.aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    function finish() {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener("abort", finish);
      resolve();
    }
    const timer = setTimeout(finish, milliseconds);
    for (const signal of signals) signal?.addEventListener("abort", finish);
  });
}

/**
 * Makes a signal that aborts with `outer`, or once `feed` has not been called for this many milliseconds.
 * @param {number} milliseconds
 * @param {AbortSignal} [outer]
 */
export function startWatchdog(milliseconds, outer) {
  const controller = new AbortController();
  function abort() {
    controller.abort(outer?.reason ?? new DOMException("The server went silent.", "TimeoutError"));
  }
  let timer = setTimeout(abort, milliseconds);
  outer?.addEventListener("abort", abort);
  if (outer?.aborted) abort();
  return {
    signal: controller.signal,
    feed() {
      clearTimeout(timer);
      timer = setTimeout(abort, milliseconds);
    },
    end() {
      clearTimeout(timer);
      outer?.removeEventListener("abort", abort);
      controller.abort();
    },
  };
}
