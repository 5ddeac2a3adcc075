// The XXH64 checksum, with seed 0. BigInt keeps it close to the algorithm's description, at a cost
// in speed.

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;

/** @type {(value: bigint) => bigint} */
const wrap = (value) => BigInt.asUintN(64, value);

/** @type {(value: bigint, bits: bigint) => bigint} */
const rotate = (value, bits) => wrap(value << bits) | (wrap(value) >> (64n - bits));

/** @type {(sum: bigint, lane: bigint) => bigint} */
const round = (sum, lane) => wrap(rotate(sum + lane * PRIME_2, 31n) * PRIME_1);

/** @param {Buffer} bytes */
export function xxh64(bytes) {
  let at = 0;
  let hash = PRIME_5;

  // Whole stripes of 32 bytes feed four sums, which are then merged.
  if (bytes.length >= 32) {
    let sums = [PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1];
    for (; at + 32 <= bytes.length; at += 32) {
      sums = sums.map((sum, lane) => round(sum, bytes.readBigUInt64LE(at + 8 * lane)));
    }
    hash = rotate(sums[0], 1n) + rotate(sums[1], 7n) + rotate(sums[2], 12n) + rotate(sums[3], 18n);
    for (const sum of sums) hash = wrap((hash ^ round(0n, sum)) * PRIME_1 + PRIME_4);
  }
  hash = wrap(hash + BigInt(bytes.length));

  // The rest goes in by 8 bytes, then 4, then 1.
  for (; at + 8 <= bytes.length; at += 8) {
    hash = wrap(rotate(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * PRIME_1 + PRIME_4);
  }
  for (; at + 4 <= bytes.length; at += 4) {
    hash = wrap(rotate(hash ^ (BigInt(bytes.readUInt32LE(at)) * PRIME_1), 23n) * PRIME_2 + PRIME_3);
  }
  for (; at < bytes.length; at += 1) {
    hash = wrap(rotate(hash ^ (BigInt(bytes[at]) * PRIME_5), 11n) * PRIME_1);
  }

  // The last mix lets every bit of the input reach every bit of the result.
  hash = wrap((hash ^ (hash >> 33n)) * PRIME_2);
  hash = wrap((hash ^ (hash >> 29n)) * PRIME_3);
  return hash ^ (hash >> 32n);
}
