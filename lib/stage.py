"""What `dvc.yaml` runs. Being a script, it imports the `extsum` beside it, not an installed one."""

from extsum.pipeline.main import main

if __name__ == "__main__":
    main()
