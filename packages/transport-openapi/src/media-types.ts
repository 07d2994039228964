/** A media type in lower case and without its parameters. */
export function essenceOf(mediaType: string): string {
  return (mediaType.split(';', 1)[0] ?? '').trim().toLowerCase();
}

export function isJsonType(mediaType: string): boolean {
  return /[/+]json$/.test(essenceOf(mediaType));
}

export function isTextType(mediaType: string): boolean {
  return /^text\/|[/+-](xml|ya?ml|(nd)?json|jsonl|javascript|graphql|sql|urlencoded)$/.test(
    essenceOf(mediaType),
  );
}

/** Whether it names one type, in a form that a header can carry. */
export function isConcreteType(mediaType: string): boolean {
  return /^[\w.+-]+\/[\w.+-]+( *;[\x20-\x7e]*)?$/.test(mediaType);
}
