// A prebuilt JupyterLab extension. It imports nothing, so it needs no bundler.
//
// JupyterLab loads the schema of each registered plugin, and merges its shortcuts with all others.
// A file in overrides.d would replace the administrator's list of shortcuts instead.
{
  const plugin = { id: "course-utils:deck", autoStart: true, activate() {} };
  (window._JUPYTERLAB ??= {})["course-utils"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
