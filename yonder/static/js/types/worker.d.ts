// What the service worker uses of its scope. TypeScript's own types for workers clash with those for pages.

/** As `notices/actions/pushing.py` writes it. */
export interface PushContent {
  id?: number;
  title: string;
  text: string;
  about?: string | null;
  path: string;
  turns?: number;
}

interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent {
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  respondWith(reply: Promise<Response>): void;
}

interface WorkerEvents {
  install: LastingEvent;
  activate: LastingEvent;
  fetch: FetchEvent;
  push: LastingEvent & { data: { json(): PushContent } | null };
  notificationclick: LastingEvent & { notification: Notification };
}

interface WindowClient {
  url: string;
  focus(): Promise<unknown>;
  postMessage(message: { show: string }): void;
}

export interface WorkerScope {
  /** As `notices/pages/home_screen.py` writes it. */
  club: {
    name: string;
    cache: string;
    offlinePage: string;
    offlineFiles: string[];
    icon: string;
    badge: string;
  };
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window"; includeUncontrolled: boolean }): Promise<WindowClient[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof WorkerEvents>(
    name: Name,
    listener: (event: WorkerEvents[Name]) => void,
  ): void;
}
