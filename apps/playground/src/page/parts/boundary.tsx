import { Component, type ReactNode, Suspense } from 'react';
import { Alert, Loading } from './states.js';

/** Waits for lazy code, and keeps what cannot be drawn from taking the page with it. */
export class Boundary extends Component<{ advice: string; children: ReactNode }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: error instanceof Error ? error.message : String(error) };
  }

  override render() {
    const { reason } = this.state;
    if (reason === undefined)
      return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    return <Alert failure={{ message: `${this.props.advice}\n${reason}` }} />;
  }
}
