// The map's parts hand each other numbers in the fields of objects that they keep. As the argument or result of a call
// that is not inlined, each would be allocated.

/** A point or a vector, seen from above. */
export class Flat {
  x = 0;
  z = 0;
}

export class Square extends Flat {
  halfM = 0;
}
