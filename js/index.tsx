import { render } from "preact";
import { Connection, type Model } from "./kernel/connection.ts";
import { ConnectionContext } from "./kernel/hooks.ts";
import { Shell } from "./shell/Shell.tsx";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const connection = new Connection(model);
    el.classList.add("wd-host");
    render(
      <ConnectionContext.Provider value={connection}>
        <Shell />
      </ConnectionContext.Provider>,
      el,
    );
    return () => {
      render(null, el);
      connection.close();
    };
  },
};
