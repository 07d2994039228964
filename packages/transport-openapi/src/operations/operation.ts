import type { Tool } from '@toolyard/core';

/** How a value is written, in OpenAPI's terms. */
export interface Style {
  style: string;
  explode: boolean;
  allowReserved: boolean;
}

export interface Parameter extends Style {
  name: string;
  in: 'path' | 'query' | 'header' | 'cookie';
  /** The tool's argument that gives its value. */
  argument: string;
  required: boolean;
  /** Whether its value is sent as JSON text. */
  isJson: boolean;
}

/** How one member of a form or multipart body is sent. */
export interface Field {
  style?: Style;
  contentType?: string;
  isFile?: boolean;
}

export interface Body {
  kind: 'json' | 'form' | 'multipart' | 'text' | 'binary';
  /** As the description has it, so perhaps a range such as `image/*`. */
  mediaType: string;
  required: boolean;
  /** The argument that is the whole body. Without one, each member of the body is an argument. */
  argument: string | undefined;
  /** Whether it takes members that its schema does not name. */
  isOpen: boolean;
  fields: ReadonlyMap<string, Field>;
}

/** A method and a path of the description, whether or not it is offered as a tool. */
export interface Route {
  name: string;
  /** In upper case. */
  method: string;
  /** The template, without any query. */
  path: string;
}

/** A tool, and all that it takes to make its request. */
export interface Operation extends Route {
  tool: Tool;
  server: URL;
  /** Whether the entry names the server's origin, without which it is sent no credential. */
  isNamed: boolean;
  /** The query that some descriptions write into the path. */
  query: string;
  parameters: readonly Parameter[];
  body: Body | undefined;
  accept: string | undefined;
  /** The security schemes whose credentials it is sent. */
  schemes: readonly string[];
}
