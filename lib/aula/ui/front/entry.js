// JupyterLab 4 expects a webpack container here. This stands in for one, so that nothing needs building.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  (window._JUPYTERLAB ??= {}).aula = {
    init() {},
    async get() {
      const module = await import(plugin);
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
