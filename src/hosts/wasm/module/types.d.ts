export interface Watcher {
  /** Ends a search by returning true, as it then has to go on doing. */
  stop?: () => boolean;
  /** Takes each `info progress` line as it comes. */
  progress?: (line: string) => void;
}

export interface Engine {
  /** The lines that answer `line`, the final one last. */
  send(line: string, watcher?: Watcher): string[];
}

/**
 * A new engine, which shares nothing with any other.
 * @param source The file dreadfish.wasm, if it does not lie beside the module.
 */
export function load(source?: URL | string | BufferSource | WebAssembly.Module): Promise<Engine>;
