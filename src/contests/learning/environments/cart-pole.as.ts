// Cart Pole's physics, two carts an instruction: explicit Euler in float64. See cart-pole.ts.

const GRAVITY: f64 = 9.8;
const POLE_MASS: f64 = 0.1;
const TOTAL_MASS: f64 = 1.0 + POLE_MASS;
const HALF_LENGTH: f64 = 0.5;
const FORCE: f64 = 10;
const TIME_STEP: f64 = 0.02;
const TRACK_END: f64 = 2.4;
const IMPULSE: f64 = (TIME_STEP * FORCE) / TOTAL_MASS;
const LEVERAGE: f64 = (POLE_MASS * HALF_LENGTH) / TOTAL_MASS;
/** Up to this angle, a little over 15 degrees, the series below are right to the last bit or two. */
const SMALL_ANGLE: f64 = 0.27;

function times(factor: f64, value: v128): v128 {
  return f64x2.mul(f64x2.splat(factor), value);
}

function plus(term: f64, value: v128): v128 {
  return f64x2.add(f64x2.splat(term), value);
}

function exceeds(value: v128, bound: f64): v128 {
  return f64x2.gt(f64x2.abs(value), f64x2.splat(bound));
}

/** a + b x + c x² + d x³ + e x⁴, grouped so that few operations wait for each other. */
function quartic(x: v128, a: f64, b: f64, c: f64, d: f64, e: f64): v128 {
  const square = f64x2.mul(x, x);
  const high = f64x2.add(plus(c, times(d, x)), times(e, square));
  return f64x2.add(plus(a, times(b, x)), f64x2.mul(square, high));
}

function smallSine(angle: v128): v128 {
  const square = f64x2.mul(angle, angle);
  const rest = quartic(square, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800);
  return f64x2.add(angle, f64x2.mul(f64x2.mul(angle, square), rest));
}

function smallCosine(angle: v128): v128 {
  const square = f64x2.mul(angle, angle);
  const rest = quartic(square, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800);
  return plus(1, f64x2.mul(square, rest));
}

function read(address: usize, isPair: bool): v128 {
  return isPair ? v128.load(address) : v128.load64_zero(address);
}

function write(address: usize, value: v128, isPair: bool): void {
  if (isPair) v128.store(address, value);
  else v128.store64_lane(address, value, 0);
}

/**
 * Steps one cart, or a pair with small angles, whose features are `stride` bytes apart. Returns a
 * bit for each fall. A cart's result is the same alone as in a pair.
 */
function move(
  at: usize,
  stride: usize,
  actions: usize,
  maxAngle: f64,
  isPair: bool,
  isSmall: bool,
): i32 {
  const position = read(at, isPair);
  const velocity = read(at + stride, isPair);
  const angle = read(at + 2 * stride, isPair);
  const spin = read(at + 3 * stride, isPair);
  const action = f64x2.convert_low_i32x4_s(v128.load64_zero(actions));
  const sine = isSmall ? smallSine(angle) : f64x2.splat(Math.sin(f64x2.extract_lane(angle, 0)));
  const cosine = isSmall ? smallCosine(angle) : f64x2.splat(Math.cos(f64x2.extract_lane(angle, 0)));

  // The usual equations, with the time step folded into their constants.
  const drive = plus(-IMPULSE, times(2 * IMPULSE, action));
  const push = f64x2.add(
    drive,
    f64x2.mul(times(TIME_STEP * LEVERAGE, f64x2.mul(spin, spin)), sine),
  );
  const lever = times(LEVERAGE, cosine);
  const inertia = f64x2.sub(f64x2.splat((HALF_LENGTH * 4) / 3), f64x2.mul(lever, cosine));
  const torque = f64x2.sub(times(TIME_STEP * GRAVITY, sine), f64x2.mul(cosine, push));
  const turn = f64x2.div(torque, inertia);

  const nextPosition = f64x2.add(position, times(TIME_STEP, velocity));
  const nextAngle = f64x2.add(angle, times(TIME_STEP, spin));
  write(at, nextPosition, isPair);
  write(at + stride, f64x2.add(velocity, f64x2.sub(push, f64x2.mul(turn, lever))), isPair);
  write(at + 2 * stride, nextAngle, isPair);
  write(at + 3 * stride, f64x2.add(spin, turn), isPair);
  return i64x2.bitmask(v128.or(exceeds(nextPosition, TRACK_END), exceeds(nextAngle, maxAngle)));
}

/** Where the caller's arrays may begin. */
export const FIRST_FREE_BYTE: usize = (__heap_base + 63) & ~63;

/** The OR of all actions, which are followed by zeros up to a multiple of 16 bytes. */
export function actionBits(count: i32, actions: usize): i32 {
  let bits = i32x4.splat(0);
  for (let lane = 0; lane < count; lane += 4) bits = v128.or(bits, v128.load(actions + lane * 4));
  const halves = i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1);
  return <i32>(halves | (halves >> 32));
}

/** Lists the carts that fell in `ended`, which has a spare slot, and returns their number. */
export function advance(
  count: i32,
  state: usize,
  actions: usize,
  rewards: usize,
  ended: usize,
  maxAngle: f64,
  wasPlaced: bool,
): i32 {
  const stride = <usize>count * 8;
  let next = ended;
  let lane = 0;
  // In play no angle is past `maxAngle`, so the fast loop needs neither a check nor a call.
  const paired = wasPlaced || maxAngle > SMALL_ANGLE ? 0 : count & ~1;
  for (; lane < paired; lane += 2) {
    const at = state + lane * 8;
    const fallen = inline.always(move(at, stride, actions + lane * 4, maxAngle, true, true));
    v128.store(rewards + lane * 8, f64x2.splat(1));
    // Falls are unpredictable, so every lane is written and only a fall keeps its slot.
    store<i32>(next, lane);
    next += (fallen & 1) * 4;
    store<i32>(next, lane + 1);
    next += (fallen & 2) * 2;
  }
  for (; lane < count; lane++) {
    const at = state + lane * 8;
    const isSmall = Math.abs(load<f64>(at + 2 * stride)) <= SMALL_ANGLE;
    const fallen = move(at, stride, actions + lane * 4, maxAngle, false, isSmall);
    store<f64>(rewards + lane * 8, 1);
    store<i32>(next, lane);
    next += (fallen & 1) * 4;
  }
  return <i32>(next - ended) / 4;
}
