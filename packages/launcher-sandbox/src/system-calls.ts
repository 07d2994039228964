/** The numbers that differ between processors, from the kernel's tables. */
const PROCESSORS: Partial<Record<string, Numbers>> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53, keyrings: [248, 249, 250] },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199, keyrings: [217, 218, 219] },
};

interface Numbers {
  audit: number;
  socket: number;
  socketpair: number;
  keyrings: number[];
}

/** One instruction of classic BPF. The jumps count the instructions to skip. */
type Instruction = [code: number, ifTrue: number, ifFalse: number, value: number];

const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];
const [AF_UNIX, AF_VSOCK, SOCK_STREAM, SOCK_SEQPACKET, SOCKET_TYPE] = [1, 40, 1, 5, 0xf];
const IO_URING_SETUP = 425;
const X32_CALLS = 0x40000000;

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const mask = (bits: number): Instruction => [0x54, 0, 0, bits];
const when = (value: number, ...then: Instruction[]): Instruction[] => [
  [0x15, 0, then.length, value],
  ...then,
];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const ENOSYS: Instruction = [0x06, 0, 0, 0x00050000 | 38];
const EAFNOSUPPORT: Instruction = [0x06, 0, 0, 0x00050000 | 97];

export function isKnownProcessor(): boolean {
  return process.arch in PROCESSORS;
}

/**
 * A seccomp filter for what no namespace keeps apart: the user's kernel keyrings, and sockets to a
 * hypervisor. With `unixSockets` off it refuses those too, because a process that shares the host's
 * network also shares its abstract sockets, such as those of X11 and D-Bus.
 */
export function systemCallFilter({ unixSockets }: { unixSockets: boolean }): Uint8Array {
  const numbers = PROCESSORS[process.arch];
  if (!numbers) throw new Error(`there is no filter of system calls for ${process.arch}`);
  // A pair of datagram sockets can be turned to any address.
  const pairs = when(
    numbers.socketpair,
    load(SECOND_ARGUMENT),
    mask(SOCKET_TYPE),
    ...when(SOCK_STREAM, ALLOW),
    ...when(SOCK_SEQPACKET, ALLOW),
    EAFNOSUPPORT,
  );
  const program: Instruction[] = [
    // The calls of 32-bit programs have other numbers.
    load(ARCHITECTURE),
    [0x15, 1, 0, numbers.audit],
    ENOSYS,
    load(NUMBER),
    [0x35, 0, 1, X32_CALLS],
    ENOSYS,
    // io_uring makes sockets without the call for it.
    ...[...numbers.keyrings, IO_URING_SETUP].flatMap((call) => when(call, ENOSYS)),
    ...when(
      numbers.socket,
      load(FIRST_ARGUMENT),
      ...when(AF_VSOCK, EAFNOSUPPORT),
      ...(unixSockets ? [] : when(AF_UNIX, EAFNOSUPPORT)),
      ALLOW,
    ),
    ...(unixSockets ? [] : pairs),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, ifTrue, ifFalse, value]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(ifTrue, index * 8 + 2);
    bytes.writeUInt8(ifFalse, index * 8 + 3);
    bytes.writeUInt32LE(value, index * 8 + 4);
  }
  return bytes;
}
