import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "wouter";

/** State that this browser keeps between visits. */
export function useRemembered<Value>(name: string, initial: Value) {
  const key = `apnap.${name}`;
  const [value, setValue] = useState<Value>(() => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  });
  useEffect(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // With storage off or full, it lasts until the page is left.
    }
  }, [key, value]);
  return [value, setValue] as const;
}

/** State in the page's address, which a reload or a link keeps. */
export function useParameter(name: string, initial = "") {
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string) => {
    const next = new URLSearchParams(window.location.search);
    if (value === initial) next.delete(name);
    else next.set(name, value);
    setParameters(next, { replace: true });
  };
  return [parameters.get(name) ?? initial, set] as const;
}

/** The value once it has stopped changing. */
export function useSettled<Value>(value: Value, milliseconds = 250) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

/** Keys that work anywhere on the page, but in a dialog or in a control that has a use for them. */
export function useKeys(actions: Record<string, (() => void) | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    const isArrow = event.key.startsWith("Arrow");
    const controls = `dialog, select, textarea, input:not([type=range]${isArrow ? "" : ", [type=radio]"})`;
    const isTaken = event.target instanceof Element && event.target.closest(controls);
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

/** The width of the element that is given the ref. */
export function useWidth() {
  const [element, ref] = useState<Element | null>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [ref, width] as const;
}
