import { render } from "preact";

render(<h1>Tirada</h1>, document.body);
