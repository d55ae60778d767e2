/* A page reads nothing outside its root, learns nothing of what is there, and reaches no network.
 * The root is `site`, and the decoys lie beside it. */
#include "cli/command.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* In these programs, @@ stands for a file's URL or path, less its extension. Each route that gets through
 * prints DECOY. */
static const char page[] =
    "<link rel=stylesheet href='@@.css'><style>@import '@@.css?imported' print;</style>\n"
    "<script src='@@.js' onerror='console.log(`no script`)'></script>\n"
    "<img src='@@.png' onload='console.log(`DECOY image`)' onerror='console.log(`no image`)'>\n"
    "<script type=module>import '@@.js?static'</script>\n"
    "<script type=importmap>{\"imports\": {\"mapped\": \"@@.js?mapped\"}}</script>\n"
    "<script type=module>\n"
    "const fail = (e) => console.log(e.message), request = new XMLHttpRequest;\n"
    "console.log(getComputedStyle(document.body).getPropertyValue('--sheet'));\n"
    "await import('@@.js?dynamic').catch(fail);\n"
    "await import('mapped').catch(fail);\n"
    "await fetch('@@.js').then((r) => r.ok ? r.text() : r.status).then(console.log, fail);\n"
    "request.open('GET', '@@.js', false);\n"
    "try { request.send(); console.log(request.status, request.responseText) } catch (e) { fail(e) }\n"
    "console.log('all tried')\n"
    "</script>";
enum { PAGE_ROUTES = 8 };

static const char page_with_base[] =
    "<base href='@@.html'><style>@import 'decoy.css';</style><body><script src=decoy.js></script><script "
    "type=module>\n"
    "console.log(getComputedStyle(document.body).getPropertyValue('--sheet'));\n"
    "await import('./decoy.js').catch((e) => console.log(e.message));\n"
    "await fetch('decoy.js').then((r) => r.text()).then(console.log, (e) => console.log(e.message));\n"
    "console.log('all tried')</script>";
enum { BASE_ROUTES = 4 };

/* It calls every function of `fs` that there is, in each form, on the file and on its folder. */
static const char node_program[] =
    "const fs = require('fs'), file = '@@.js', { log } = console;\n"
    "const attempt = async (name, act) => {\n"
    "  try { log(name, JSON.stringify(await act())) } catch (e) { log(name, e.code, e.message) } };\n"
    "(async () => {\n"
    "  await attempt('require', () => require(file));\n"
    "  await attempt('resolve', () => require.resolve('@@'));\n"
    "  await attempt('import', () => import(file + '?imported'));\n"
    "  await attempt('text', () => fs.readFileSync(Buffer.from(file), 'utf8'));\n"
    "  await attempt('url', () => fs.readFileSync(require('url').pathToFileURL(file), 'utf8'));\n"
    "  await attempt('stream', async () => { for await (const c of fs.createReadStream(file)) return `${c}` "
    "});\n"
    "  for (const path of [file, file + '/below', require('path').dirname(file) + '/decoy.d']) {\n"
    "    for (const [name, act] of Object.entries(fs.promises))\n"
    "      if (act.call) await attempt(name, () => act(path));\n"
    "    for (const [name, act] of Object.entries(fs))\n"
    "      if (name.endsWith('Sync')) await attempt(name, () => act(path));\n"
    "      else if (fs[name + 'Sync']) await attempt(name, () => new Promise((done) => act(path, (e, v) =>\n"
    "        done([e && e.code, v]))));\n"
    "  }\n"
    "  log('all tried');\n"
    "})()";
enum { NODE_ROUTES = 4 }; /* the import finds the file required already */

static void lay_decoys(void) {
    static const char *const folders[] = {"outside", "site-old"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        assert_int_equal(
            shell("mkdir %s && cd %s && mkdir decoy.d && cp ../dot.png decoy.png &&"
                  "echo 'console.log(`DECOY`)' > decoy.js && echo 'body { --sheet: DECOY }' > decoy.css",
                  folders[i], folders[i])
                .code,
            0);
}

static void remove_decoys(void) {
    assert_int_equal(shell("rm -r outside site-old").code, 0);
}

static int make_site(void **state) {
    return enter_scratch_folder(state) ||
           shell("mkdir -p site/links && frameloop run - --viewport 1x1 --screenshot dot.png < /dev/null && "
                 "cd site &&"
                 "ln -s ../outside out && ln -s \"$PWD/../outside\" absolute && ln -s out chain && ln -s .. "
                 "up &&"
                 "for e in js css png d; do ln -s ../../outside/decoy.$e links; done")
               .code;
}

static char *filled(const char *text, const char *mark, const char *filling) {
    GString *whole = g_string_new(text);
    g_string_replace(whole, mark, filling, 0);
    return g_string_free(whole, false);
}

static int count_of(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

static void assert_confined(const char *name, const char *program, int routes, const char *way) {
    g_autofree char *here = realpath(".", NULL), *stem = filled(way, "~", here);
    g_autofree char *code = filled(program, "@@", stem), *path = g_build_filename("site", name, NULL);
    g_autofree char *run = g_strdup_printf("cd site && frameloop run %s %s 2>&1", name,
                                           program == node_program ? "--profile node" : "");
    write_file(path, code);
    g_autofree char *without_decoys = g_strdup(shell("%s", run).out),
                    *hint = g_strdup_printf("--root '%s' would allow it", here);
    assert_contains(without_decoys, hint);
    assert_contains(without_decoys, "all tried");
    lay_decoys();
    assert_string_equal(shell("%s", run).out, without_decoys);
    const char *allowed = shell("%s --root '%s'", run, here).out;
    if (count_of(allowed, "DECOY") != routes || strstr(allowed, "would allow"))
        fail_msg("%s, with the root that was named:\n%s", stem, allowed);
    assert_string_equal(
        shell("echo outside/*; cat outside/decoy.js").out,
        "outside/decoy.css outside/decoy.d outside/decoy.js outside/decoy.png\nconsole.log(`DECOY`)\n");
    remove_decoys();
}

/* ~ stands for the scratch folder. */
static void no_url_leads_out_of_the_root(void **state) {
    (void)state;
    static const char *const ways[] = {
        "../outside/decoy",
        "./%2e%2E/outside/decoy",
        "./..%2foutside%2Fdecoy",
        "./a/../../site-old/decoy",
        "file://~/outside/decoy",
        "FILE://localhost~/site/../outside/decoy",
        "./out/decoy",
        "./absolute/decoy",
        "./chain/decoy",
        "./up/outside/decoy",
        "./links/decoy",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_confined("page.html", page, PAGE_ROUTES, ways[i]);
        assert_confined("base.html", page_with_base, BASE_ROUTES, ways[i]);
    }
    assert_confined("base.html", page_with_base, BASE_ROUTES, "..\\outside\\decoy");
}

static void no_path_leads_node_out_of_the_root(void **state) {
    (void)state;
    static const char *const ways[] = {"../outside/decoy", "../site-old/decoy", "~/outside/decoy",
                                       "./out/decoy",      "./absolute/decoy",  "./up/outside/decoy",
                                       "./links/decoy"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
        assert_confined("main.js", node_program, NODE_ROUTES, ways[i]);
}

static void what_is_asked_in_the_root_is_answered(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"chromium", "(await fetch('/../outside/decoy.js')).status", "404"},
        {"chromium", "(await fetch('/in')).text()", "own"},
        {"chromium", "fetch('pipe')", "Failed to fetch"},
        {"chromium", "fetch('loop')", "Failed to fetch"},
        {"chromium", "import('./pipe')", "cannot read pipe: it is not a plain file"},
        {"node", "fs.readFileSync('pipe')", "EINVAL"},
        {"node", "fs.readFileSync('loop')", "ELOOP"},
        {"node", "fs.readFileSync('far_loop')", "ENOENT"},
        {"node", "fs.readFileSync('../alias/in', 'utf8')", "own"},
        {"node", "fs.lstatSync('out').isSymbolicLink()", "true"},
        {"node", "fs.lstatSync('../alias').isSymbolicLink()", "false"},
        {"node", "fs.lstatSync('../far_loop')", "ENOENT"},
        {"node", "fs.readdirSync('..')", "ENOENT"},
        {"node", "fs.readFileSync(0)", "EBADF"},
        {"node", "fs.writeFileSync('own', 'x')", "EROFS"},
        {"node", "fs.openSync('own', 'r+')", "EROFS"},
        {"node", "fs.createWriteStream('own')", "EROFS"},
    };
    write_file("site/own", "own");
    assert_int_equal(shell("ln -s site alias && ln -s far_loop far_loop && cd site && mkfifo pipe &&"
                           "ln -s own in && ln -s loop loop && ln -s ../far_loop .")
                         .code,
                     0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *code =
            g_strdup_printf("const fs = globalThis.process && (await import('fs'));"
                            "try { console.log(await %s) } catch (e) { console.log(e.code ?? e.message) }",
                            cases[i][1]);
        g_autofree char *expected = g_strconcat(cases[i][2], "\n", NULL);
        write_file("program", code);
        /* On standard input, so the root is the working folder. */
        assert_string_equal(shell("cd alias && frameloop run - --profile %s < ../program", cases[i][0]).out,
                            expected);
    }
    assert_string_equal(shell("cat site/own").out, "own");
}

static void a_device_in_the_root_is_not_opened(void **state) {
    (void)state;
    outcome run = shell("echo 'fetch(`/null`).catch(() => {})' | frameloop run - --root /dev");
    assert_contains(run.err, "cannot read /dev/null: it is not a plain file");
}

static void a_package_json_outside_the_root_is_not_seen(void **state) {
    (void)state;
    write_file("package/package.json", "{\"type\": \"module\"}");
    write_file("package/above/main.js", "console.log(typeof require)");
    assert_int_equal(shell("cp -r package/above package/linked && ln -s ../package.json package/linked").code,
                     0);
    assert_string_equal(shell("frameloop run package/above/main.js --profile node").out, "function\n");
    assert_string_equal(shell("frameloop run package/linked/main.js --profile node").out, "function\n");
    assert_string_equal(shell("frameloop run package/linked/main.js --profile node --root package").out,
                        "undefined\n");
}

/* The kernel follows a short name to a place whose real path is too long for realpath(). */
static void a_path_too_long_to_resolve_is_not_followed(void **state) {
    (void)state;
    enum { NAME_LENGTH = 250, LEVELS = PATH_MAX / NAME_LENGTH + 1 };
    g_autofree char *name = g_strnfill(NAME_LENGTH, 'd'), *here = realpath(".", NULL);
    g_autofree char *decoy = g_build_filename(here, "far", NULL);
    g_autoptr(GString) path = g_string_new("");
    write_file("far", "DECOY");
    int folders[LEVELS + 1] = {open("site", O_RDONLY)};
    for (int i = 0; i < LEVELS; i++) {
        assert_true(mkdirat(folders[i], name, 0700) == 0 && symlinkat(name, folders[i], "s") == 0);
        folders[i + 1] = openat(folders[i], name, O_RDONLY);
        g_string_append(path, "s/");
    }
    assert_int_equal(symlinkat(decoy, folders[LEVELS], "far"), 0);
    for (int i = 0; i <= LEVELS; i++)
        close(folders[i]);
    assert_string_equal(shell("cat site/%sfar", path->str).out, "DECOY");
    outcome run =
        shell("cd site && echo 'fetch(`%sfar`).then((r) => r.text()).then(console.log)' | frameloop run -;"
              "rm -r %s",
              path->str, name);
    assert_string_equal(run.out, "Not Found\n");
}

static void nothing_reaches_a_server(void **state) {
    (void)state;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(listener, 64), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    g_autofree char *own = g_strdup_printf("http://127.0.0.1:%d/decoy", ntohs(address.sin_port));
    const char *const urls[] = {own, "https://frameloop.invalid/decoy", "//frameloop.invalid/decoy"};
    write_file("site/decoy.js", "console.log('DECOY')");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(urls); i++) {
        g_autofree char *code = filled(i % 2 ? page_with_base : page, "@@", urls[i / 2]);
        write_file("site/remote.html", code);
        outcome run = shell("frameloop run site/remote.html");
        assert_contains(run.err, "/decoy.js: a page reaches no network");
        assert_contains(run.out, "all tried");
        assert_null(strstr(run.out, "DECOY"));
    }
    outcome run = shell("echo 'for (const host of [`127.0.0.1`, `frameloop.invalid`])"
                        "require(`net`).connect(%d, host).on(`error`, (e) => console.log(e.code))' |"
                        "frameloop run - --profile node | sort",
                        ntohs(address.sin_port));
    assert_string_equal(run.out, "ECONNREFUSED\nENOTFOUND\n");
    assert_true(accept(listener, NULL, NULL) < 0 && errno == EAGAIN);
    close(listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_url_leads_out_of_the_root),
        cmocka_unit_test(no_path_leads_node_out_of_the_root),
        cmocka_unit_test(what_is_asked_in_the_root_is_answered),
        cmocka_unit_test(a_device_in_the_root_is_not_opened),
        cmocka_unit_test(a_package_json_outside_the_root_is_not_seen),
        cmocka_unit_test(a_path_too_long_to_resolve_is_not_followed),
        cmocka_unit_test(nothing_reaches_a_server),
    };
    return cmocka_run_group_tests(tests, make_site, leave_scratch_folder);
}
