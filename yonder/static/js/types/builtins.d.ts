// As in a `catch` clause, what a promise was rejected with must be checked before it is used.
interface Promise<T> {
  catch<Result = never>(onRejected: (reason: unknown) => Result | PromiseLike<Result>): Promise<T | Result>;
}
