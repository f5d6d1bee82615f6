import type { ComponentChildren } from "preact";
import { Button } from "./button";
import { closeDialog, openDialog } from "./dialog";
import { Icon, type IconName } from "./icon";

export const openMenu = (title: string, items: ComponentChildren) =>
  openDialog(title, <div class="menu">{items}</div>);

export function MenuButton({ children }: { children: ComponentChildren }) {
  const open = () => openMenu("Menu", children);
  return <Button icon="menu" label="Menu" look="plain" onClick={open} />;
}

/** A line of a menu, which closes when it is chosen. */
export function Item(props: {
  icon: IconName;
  onClick: () => unknown;
  children: ComponentChildren;
}) {
  const choose = () => {
    closeDialog();
    props.onClick();
  };
  return (
    <button type="button" class="item" onClick={choose}>
      <Icon name={props.icon} />
      {props.children}
    </button>
  );
}
