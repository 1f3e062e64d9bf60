import "./styles/base.css";
import "./ui/index.ts";
import "./ui/without_controls.ts";
import { render } from "preact";
import { Shell } from "./shell/app.tsx";
import { takeSignInLink } from "./shell/sign_in.tsx";

// A link pasted into a tab that already shows the app changes only the fragment.
addEventListener("hashchange", takeSignInLink);
await takeSignInLink();
render(<Shell />, document.body);
