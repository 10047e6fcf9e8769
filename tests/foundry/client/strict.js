/** Objects that throw on any member the stand-in doesn't model, so that a misspelt call fails. */

const PROBED = new Set(["then", "toJSON"]);

export function strict(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object || PROBED.has(key))
        return Reflect.get(object, key, receiver);
      throw new Error(`The stand-in doesn't model ${name}.${key}`);
    },
  });
}

export function onlyKeys(name, given, known) {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown) throw new Error(`The stand-in doesn't model ${name}.${unknown}`);
}
