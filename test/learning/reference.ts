// The rules written out plainly, one environment and one step at a time, as the tests' oracle.

function cartPole([x, velocity, angle, spin], action, degrees) {
  const force = action === 1 ? 10 : -10;
  const temp = (force + 0.05 * spin ** 2 * Math.sin(angle)) / 1.1;
  const turn =
    (9.8 * Math.sin(angle) - Math.cos(angle) * temp) /
    (0.5 * (4 / 3 - (0.1 * Math.cos(angle) ** 2) / 1.1));
  const acceleration = temp - (0.05 * turn * Math.cos(angle)) / 1.1;
  const observation = [
    x + 0.02 * velocity,
    velocity + 0.02 * acceleration,
    angle + 0.02 * spin,
    spin + 0.02 * turn,
  ];
  const hasFallen = Math.abs(observation[2]) > (degrees * Math.PI) / 180;
  return { observation, reward: 1, terminated: Math.abs(observation[0]) > 2.4 || hasFallen };
}

function arrive(observation, isGoal, prize) {
  return { observation, reward: isGoal ? prize : 0, terminated: isGoal };
}

function answer(inputs, isRight, prize) {
  return {
    observation: [...inputs, isRight ? 1 : 0],
    reward: isRight ? prize : 0,
    terminated: true,
  };
}

export function referenceStep(id, state, action) {
  const [size, second] = id.match(/\d+/g).map(Number);
  if (id.startsWith("CartPole")) return cartPole(state, action, id.includes("deg") ? size : 12);
  if (id.startsWith("corridor")) {
    const cell = action === 0 ? Math.max(0, state[0] - 1) : state[0] + 1;
    return arrive([cell], cell === size - 1, 1000);
  }
  if (id.startsWith("grid")) {
    let [x, y] = state;
    if (action === 0 && x > 0) x--;
    if (action === 1 && x < size - 1) x++;
    if (action === 2 && y < size - 1) y++;
    if (action === 3 && y > 0) y--;
    return arrive([x, y], x === size - 1 && y === size - 1, 1000);
  }
  if (id.startsWith("fsw")) {
    const [at] = state;
    if (at < size && action !== at % 2) return arrive([size + at], false, 100);
    const position = (at % size) + 1;
    return arrive([position === size ? 2 * size : position], position === size, 100);
  }
  const inputs = state.slice(0, -1);
  if (id.startsWith("checkerboard")) {
    const sum = inputs.reduce((total, value) => total + Math.floor(second * value), 0);
    return answer(inputs, action === (sum % 2 === 0 ? 1 : 0), 1);
  }
  const bits = inputs.map((value) => (value > 0.5 ? 1 : 0));
  const addressBits = Math.floor(Math.log2(size));
  const address = Number.parseInt(bits.slice(0, addressBits).join(""), 2);
  return answer(inputs, action === bits[addressBits + address], 1000);
}
