"""Packages the manifest and the resources with aapt, reads back what a device would see, and picks a JDK."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APP = ROOT / "android/app"
MAIN = APP / "src/main"
FRAMEWORK = "/usr/share/android-framework-res/framework-res.apk"


def aapt(*arguments: object) -> str:
    done = subprocess.run(["aapt", *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(done.stderr)
    return done.stdout


def gradle(name: str) -> str:
    (value,) = re.findall(rf"^ *{name} = '?([\w.]+)", (APP / "build.gradle").read_text(), re.MULTILINE)
    return str(value)


class Package(unittest.TestCase):
    badging: str
    tree: str
    resources: str

    @classmethod
    def setUpClass(cls) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            # Gradle writes the package and the levels into the manifest.
            manifest = folder / "AndroidManifest.xml"
            text = (MAIN / manifest.name).read_text()
            manifest.write_text(text.replace("<manifest ", f'<manifest package="{gradle("namespace")}" '))
            apk = folder / "pinhole.apk"
            aapt("package", "-M", manifest, "-S", MAIN / "res", "-I", FRAMEWORK, "-F", apk, "-J", folder,
                 "--min-sdk-version", gradle("minSdk"), "--target-sdk-version", gradle("targetSdk"))
            cls.badging = aapt("dump", "badging", apk)
            cls.tree = aapt("dump", "xmltree", apk, manifest.name)
            cls.resources = (folder / "R.java").read_text()

    def test_runs_from_android_7_on_es_3_with_no_permissions(self) -> None:
        for line in ("sdkVersion:'24'", "targetSdkVersion:'36'", "uses-gl-es: '0x30000'"):
            self.assertIn(line, self.badging)
        self.assertNotIn("permission", self.badging)

    def test_launcher_has_a_name_an_icon_and_a_class(self) -> None:
        self.assertRegex(self.badging, r"application: label='Pinhole' icon='res/mipmap[^']*/icon.xml'")
        (activity,) = re.findall(r"launchable-activity: name='([^']+)'", self.badging)
        self.assertTrue((MAIN / "java" / (activity.replace(".", "/") + ".java")).is_file())

    def test_rotation_keeps_the_activity(self) -> None:
        (bits,) = re.findall(r"configChanges\(\w+\)=\(type \w+\)(\w+)", self.tree)
        orientation_and_sizes = 0x80 | 0x100 | 0x400 | 0x800  # ActivityInfo.CONFIG_*
        self.assertEqual(int(bits, 16) & orientation_and_sizes, orientation_and_sizes)

    def test_other_apps_can_open_models_and_scenes_with_it(self) -> None:
        (view,) = [part for part in self.tree.split("E: intent-filter") if "android.intent.action.VIEW" in part]
        for word in ("android.intent.category.DEFAULT", "content", "model/*", "application/zip", "application/json"):
            self.assertIn(f'"{word}"', view)
        self.assertRegex(self.tree, r"exported\(\w+\)=\(type 0x12\)0xffffffff")

    def test_java_uses_exactly_the_strings_that_there_are(self) -> None:
        java = "".join(path.read_text() for path in MAIN.rglob("*.java"))
        strings = self.resources.split("class string")[1].split("}")[0]
        self.assertEqual(set(re.findall(r"(?<![.\w])R\.string\.(\w+)", java)), set(re.findall(r"int (\w+)=", strings)))


class Jdk(unittest.TestCase):
    def test_the_first_jdk_that_gradle_supports_is_chosen(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            def chosen(*versions: str) -> str:
                for version in versions:
                    (Path(name) / version / "bin").mkdir(parents=True, exist_ok=True)
                    (Path(name) / version / "bin/javac").touch(0o755)
                    (Path(name) / version / "release").write_text(f'JAVA_VERSION="{version}"\n')
                command = ["bash", "-c", 'source "$0"; jdk_for_gradle "" "$@"', str(ROOT / "scripts/common.sh")]
                done = subprocess.run([*command, *versions], cwd=name, capture_output=True, text=True, check=False)
                return done.stdout.strip()

            # The Android plugin needs Java 17, and Gradle runs on Java 24 only from its version 8.14.
            self.assertEqual(chosen("25.0.1", "24", "11.0.2", "21.0.5", "17.0.15"), "21.0.5")
            self.assertEqual(chosen("1.8.0_402", "17"), "17")
            self.assertEqual(chosen("25.0.1"), "")


if __name__ == "__main__":
    unittest.main()
