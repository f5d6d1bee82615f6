import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon";

interface Props {
  /** What a press does, or where it leads. With neither, the button submits its form. */
  onClick?: () => unknown;
  href?: string;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: "primary" | "danger" | "plain";
  disabled?: boolean;
  pressed?: boolean;
  /** The key that presses it. */
  shortcut?: string;
  children?: ComponentChildren;
}

export function Button(props: Props) {
  const { onClick, href, icon, label, children } = props;
  const shared = {
    class: `button ${props.look ?? ""} ${label ? "square" : ""}`,
    "aria-label": label,
    "aria-keyshortcuts": props.shortcut,
    title: label,
    children: [icon && <Icon name={icon} />, children],
  };
  if (href) return <a {...shared} href={href} />;
  return (
    <button
      {...shared}
      type={onClick ? "button" : "submit"}
      onClick={onClick && (() => onClick())}
      disabled={props.disabled}
      aria-pressed={props.pressed}
    />
  );
}
