// A refusal is an answer that the spec defines. Its own type keeps it apart from a bug.

export class Refusal extends Error {
  /** @param {string} code The spec's name for it, such as `Limit`. */
  constructor(code) {
    super(code);
    this.code = code;
  }
}
