/** Compares by value what goes to Python or comes from it, which is all plain JSON. */
export const isSame = (one: unknown, other: unknown) =>
  JSON.stringify(one) === JSON.stringify(other);
