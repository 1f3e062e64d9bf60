// Every string on its way into the page loses its control characters, so that none can reorder the text.
import { type ComponentChildren, options } from "preact";
import { withoutControls } from "../../src/lib/text.ts";

function cleaned(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return children.map(cleaned);
  return typeof children === "string" ? withoutControls(children) : children;
}

const next = options.vnode;
options.vnode = (vnode) => {
  const { props } = vnode;
  if (props.children) props.children = cleaned(props.children);
  next?.(vnode);
};
