import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Form } from "./Form";
import { Icon, IconButton, type IconName } from "./Icon";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: (close: () => void) => ReactNode;
}

/** It is open for as long as it is rendered. Closing gives the focus back. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const close = () => dialog.current?.close();
  useEffect(() => {
    const element = dialog.current;
    if (!element || element.open) return;
    element.showModal();
    element.querySelector<HTMLElement>("textarea, select, input:not([type=radio])")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div className="stack">
        <div className="row apart">
          <h2 id={id} className="grow">
            {title}
          </h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        {children(close)}
      </div>
    </dialog>
  );
}

interface ButtonProps extends Omit<DialogProps, "onClose"> {
  /** With none, the button shows its icon alone. */
  label?: string;
  icon?: IconName;
  className?: string;
}

export function DialogButton({ label, icon, className, title, children }: ButtonProps) {
  const [isOpen, setOpen] = useState(false);
  const named = label ? {} : { "aria-label": title, title };
  return (
    <>
      <button type="button" className={className} onClick={() => setOpen(true)} {...named}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}

export function DeleteButton({ name, remove }: { name: string; remove: () => Promise<unknown> }) {
  const removing = useMutation({ mutationFn: remove });
  return (
    <DialogButton icon="trash" className="quiet" title={`Delete ${name}`}>
      {(close) => (
        <Form
          action="Delete"
          sending={removing}
          onSubmit={() => removing.mutate(undefined, { onSuccess: close })}
        >
          <p>This cannot be undone.</p>
        </Form>
      )}
    </DialogButton>
  );
}
