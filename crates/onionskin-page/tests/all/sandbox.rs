//! A page reads only under its root.

use onionskin_page::Page;

use crate::harness::{Run, Site};

fn site_with_a_file_outside() -> Site {
    let site = Site::new();
    site.write("outside.js", "console.log('read');");
    site.write("game/inner/keep.txt", "");
    site
}

fn assert_refused(site: &Site, url: &str) {
    let uses = [
        format!("</script><script src='{url}'>"),
        format!("import('{url}');"),
        format!(
            "fetch('{url}').then((response) => response.text()).then((text) => text && console.log(text));"
        ),
    ];
    for source in uses {
        let run = Run::of(site.script(&source), 2);
        assert_eq!(run.console, [""; 0], "{source}");
        assert!(
            run.problems
                .iter()
                .any(|problem| problem.contains("--root")),
            "{source}: {:?}",
            run.problems
        );
    }
}

#[test]
fn no_spelling_of_a_url_leaves_the_root() {
    let site = site_with_a_file_outside();
    let absolute = site
        .path("outside.js")
        .display()
        .to_string()
        .replace('\\', "/");
    let spellings = [
        "../outside.js",
        "./inner/../../outside.js",
        "./%2e%2e/outside.js",
        "./..%2foutside.js",
        "/../outside.js",
    ];
    for url in spellings.map(String::from).into_iter().chain([
        format!("file://{absolute}"),
        format!("/{}", absolute.trim_start_matches('/')),
    ]) {
        assert_refused(&site, &url);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_leave_the_root() {
    let site = site_with_a_file_outside();
    std::os::unix::fs::symlink(site.path("outside.js"), site.path("game/file.js")).unwrap();
    std::os::unix::fs::symlink(site.path(""), site.path("game/folder")).unwrap();
    assert_refused(&site, "./file.js");
    assert_refused(&site, "./folder/outside.js");
}

#[test]
fn a_wider_root_lets_the_page_read_beside_its_folder() {
    let site = site_with_a_file_outside();
    let run = Run::of(
        site.script("</script><script src=../outside.js></script><script src=/outside.js>")
            .root(site.path("")),
        1,
    );
    assert_eq!(
        (run.console, run.problems),
        (vec!["read".to_owned(); 2], vec![])
    );
}

#[test]
fn a_page_outside_its_root_or_missing_is_refused_by_name() {
    let site = site_with_a_file_outside();
    let outside = Run::of(site.script("").root(site.path("game/inner")), 1)
        .stopped
        .unwrap();
    assert!(
        outside.contains("index.html: not inside") && outside.contains("--root"),
        "{outside}"
    );
    let missing = Run::of(Page::new(site.path("absent.html")), 1)
        .stopped
        .unwrap();
    assert!(missing.contains("absent.html: no such file"), "{missing}");
}

#[test]
fn the_host_and_the_shim_are_out_of_reach() {
    let source = "console.log(typeof host, typeof process, typeof require, typeof std, typeof os);
        for (const name of ['onionskin:/core/host.js', 'qjs:os', 'std']) import(name).then(() => console.log(name), () => {});";
    assert_eq!(
        Run::of(Site::new().script(source), 2).console,
        [["undefined"; 5].join(" ")]
    );
}
