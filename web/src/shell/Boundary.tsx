import { Component, type ReactNode } from "react";
import { Problem } from "../ui/Loaded";

interface Props {
  resetOn: string;
  children: ReactNode;
}

/** Shows what went wrong in a page, and keeps the way to the others. */
export class Boundary extends Component<Props, { error: Error | null }> {
  override state = { error: null };

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override componentDidUpdate(before: Props) {
    if (before.resetOn !== this.props.resetOn && this.state.error) this.setState({ error: null });
  }

  override render() {
    return this.state.error ? <Problem error={this.state.error} /> : this.props.children;
  }
}
