export function bitAt(board: Int32Array, square: number): number {
  return (board[square >> 5] >> square) & 1;
}

/**
 * Numbers the squares of a torus for bitboards. Rows are whole words, and a ring of edge squares
 * stands for the opposite side, so that a neighbour is always at a fixed offset.
 */
export class Torus {
  readonly side: number;
  readonly stride: number;
  /** The length of a bitboard. */
  readonly words: number;
  /** For each square, edges included, the real square that it stands for. */
  readonly wrapped: Int32Array;

  constructor(side: number) {
    this.side = side;
    this.stride = 32 * Math.ceil((side + 2) / 32);
    this.words = ((side + 2) * this.stride) / 32;
    this.wrapped = new Int32Array(this.words * 32);
    for (let row = -1; row <= side; row++) {
      for (let column = -1; column <= side; column++) {
        const real = this.square((column + side) % side, (row + side) % side);
        this.wrapped[this.square(column, row)] = real;
      }
    }
  }

  square(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  /** Sets the edge squares of a bitboard on which they are clear. */
  mirrorEdges(board: Int32Array): void {
    const { side, stride } = this;
    const rowWords = stride >> 5;
    for (let west = stride; west <= side * stride; west += stride) {
      const east = west + side + 1;
      board[west >> 5] |= bitAt(board, east - 1);
      board[east >> 5] |= bitAt(board, west + 1) << east;
    }
    for (let word = 0; word < rowWords; word++) {
      board[word] = board[side * rowWords + word];
      board[(side + 1) * rowWords + word] = board[rowWords + word];
    }
  }
}
