/**
 * The user and password of a URL as basic authentication has them, in Base64. `conceal` is given
 * each form of the secret.
 */
export function basicCredentials(url: URL, conceal?: (secret: string) => void): string {
  const bytes = (text: string) =>
    text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
  const secret = url.password || url.username;
  const credentials = btoa(`${bytes(url.username)}:${bytes(url.password)}`);
  for (const form of [secret, bytes(secret), credentials]) conceal?.(form);
  return credentials;
}
