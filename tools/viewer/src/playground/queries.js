// Asks the crowd something that may have no answer.
import { ThrongError } from 'throng';

/**
 * Null if it finds nothing, or if a point lies deep in an obstacle or a closed door.
 * @template T @param {() => T} query
 */
export function answerTo(query) {
  try {
    return query();
  } catch (error) {
    if (error instanceof ThrongError && ['notFound', 'offMesh'].includes(error.code)) return null;
    throw error;
  }
}
