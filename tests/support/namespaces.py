"""Commands for the network namespaces that a test has made."""

import subprocess


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True, capture_output=True, text=True)


def inside(host):
    return ["ip", "netns", "exec", host, "env", "BATTLETABLE_DISCOVERY=on"]
