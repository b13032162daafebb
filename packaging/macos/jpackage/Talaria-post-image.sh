# shellcheck shell=sh
# jpackage runs this with the user's shell, in its copy of the image. Copying gave the jars a new
# time, and the start-up caches hold only for the time that they were trained on.
set -e
cd "$(dirname "$(find . -name jar-time)")"
touch -d "$(cat jar-time)" talaria.jar lib/*.jar
