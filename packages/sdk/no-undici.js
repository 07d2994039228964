// Takes the place of undici in bundles for anything but Node, which use the platform's fetch.
export const Agent = undefined;
